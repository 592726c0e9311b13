"""What every command shares: options, answers, JSON, pages for people, progress."""
