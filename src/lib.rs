//! A 3D character-controller lab.
