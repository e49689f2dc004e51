//! Tests of the renderer that need its insides.
