"""What units do, a file for each job."""
