"""Pictures with controls. Each leaves a still picture for a reader without a kernel."""
