from django import forms, template

from games.players.forms import SettingsForm

register = template.Library()


@register.simple_tag
def visibility_field() -> forms.Field:
    """The one in Account settings, so that the board uses the same words."""
    return SettingsForm.base_fields["default_visibility"]
