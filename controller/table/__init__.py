"""One running table: its file, its devices, and the single thread that takes its inputs."""
