"""Board profiles, and the code that checks, draws and flashes one."""
