"""Events, state, steps, the queue and the timeline. It knows no game, and is handed them."""
