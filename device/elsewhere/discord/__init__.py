"""Posts the players' feed to a Discord channel, through a webhook."""
