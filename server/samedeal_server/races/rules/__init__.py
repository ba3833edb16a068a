"""What a race is: seats, phases, ranking and who sees what. No I/O and no clock."""
