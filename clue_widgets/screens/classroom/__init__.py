"""The screens of a live class: a student's phone, and the teacher's, which is the projector."""
