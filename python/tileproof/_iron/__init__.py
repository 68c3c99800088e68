"""`tileproof python`, which puts the simulated array behind IRON."""
