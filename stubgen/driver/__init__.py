"""Run the stages on a list of jobs. `pipeline` is the table of contents."""
