"""What the front ends that run in a terminal share: options, output, questions, exit codes."""
