"""What a text states about its writer, and vaguer ways to say it."""
