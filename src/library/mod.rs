//! JSON pattern libraries, and the presets.
