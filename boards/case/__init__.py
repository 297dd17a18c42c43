"""The printable case, and the paper template for a home-made one."""
