"""What makes questions a conversation: follow-ups and suggestions."""
