"""A live class: its values, what requests do to them, and the teacher's and students' clients."""
