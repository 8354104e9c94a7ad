"""Training on real text: settings, sampling, the compiled update and the loop around it."""
