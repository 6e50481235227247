"""Says whether dice that came to rest are a throw, no throw, or a question."""
