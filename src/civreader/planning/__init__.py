"""`best`'s search: roll-outs compare lasting plans, and the policy plays the one adopted."""
