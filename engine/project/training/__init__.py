"""How stages are planned, fitted into the machine, tuned, checked and resumed."""
