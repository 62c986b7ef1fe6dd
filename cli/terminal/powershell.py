"""What PowerShell needs that other shells do not."""

import subprocess
from contextlib import suppress

from shellingham import ShellDetectionFailure, detect_shell

from ledger.model.errors import Refusal

_LOAD = "moth --show-completion | Out-String | Invoke-Expression"
_INSTALL = (
    "$null = New-Item -ItemType Directory -Force (Split-Path $PROFILE); "
    f"if (-not ((Test-Path $PROFILE) -and (Select-String -Quiet -SimpleMatch '{_LOAD}' $PROFILE))) "
    f"{{ Add-Content $PROFILE '', '{_LOAD}' }}; Get-ExecutionPolicy"
)
_BLOCKED = (
    "Your execution policy keeps PowerShell from reading its profile, and has been left as it is. "
    "To allow that, run: Set-ExecutionPolicy RemoteSigned -Scope CurrentUser"
)


def powershell() -> str | None:
    """Its program, if that is the shell that started us."""
    with suppress(ShellDetectionFailure):
        name, program = detect_shell()
        return str(program) if name in ("powershell", "pwsh") else None
    return None


def install_completion(program: str) -> list[str]:
    """Add completion to the profile. Typer's installer would loosen the execution policy too."""
    arguments = [program, "-NoProfile", "-NonInteractive", "-Command", _INSTALL]
    done = subprocess.run(arguments, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode or done.stderr:
        raise Refusal("Your PowerShell profile could not be changed.", f"Add this to it: {_LOAD}")
    lines = ["Completion is in your PowerShell profile. Open a new window."]
    if done.stdout.strip() in ("Restricted", "AllSigned"):
        lines.append(_BLOCKED)
    return lines
