extends: pinned
remove: Double
