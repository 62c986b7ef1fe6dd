"""The shared table. It holds no rule: forms become commands, and pages show projections."""
