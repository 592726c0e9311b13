"""What a command gives back: answers, pages for people, and progress."""
