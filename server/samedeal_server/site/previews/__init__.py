"""What a chat shows for a link: a title, a description and a picture.

None of these types has a field for a card or a seed, and no picture shows a deal.
"""
