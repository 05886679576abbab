"""Is this the writer's own account of abuse?"""
