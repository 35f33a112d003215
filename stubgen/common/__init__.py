"""What every stage needs: errors, reading and writing files, and ordering."""
