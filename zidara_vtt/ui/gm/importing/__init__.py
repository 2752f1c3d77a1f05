"""The imports that need the GM: a page of a PDF, and the corners of a photo. Neither holds up play."""
