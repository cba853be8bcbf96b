"""A room on a projector or in a stream, for anybody who has the link."""
