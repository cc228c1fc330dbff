"""Questions laid out for people and programs: the terminal, handouts, guides and exports."""
