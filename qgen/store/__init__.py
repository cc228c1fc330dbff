"""What the service keeps: books, their figures, saved sheets and readers' places, in SQLite or PostgreSQL."""
