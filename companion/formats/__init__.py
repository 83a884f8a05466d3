"""Files in and out: pure readers and writers between bytes and `Match` values."""
