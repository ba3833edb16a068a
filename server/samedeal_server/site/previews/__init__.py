"""What a chat shows for a link: a title, a description and a picture.

A `Preview` has no field for a card or a seed, and no picture shows a deal.
"""
