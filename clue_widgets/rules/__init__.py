"""The rules, as pure functions. Only this layer and `session` ever hold the secrets."""
