"""The user's own designs and fleets: naming, picking, editing and sending them."""
