"""The generator. Its interface is the `ir-stubgen` command; start at `driver.pipeline`."""
