"""The form for typing a side's points. Its fields depend on the match's rules."""

from collections.abc import Iterator, Mapping

from flask_wtf import FlaskForm
from wtforms import BooleanField, Field, HiddenField

from companion.keypad import fields
from companion.web.forms.fields import text_field, tidy

SEEN = "seen_"


class TypedForm(FlaskForm):
    """Each field has a hidden twin with what it held, so that only changes are sent on."""

    names: tuple[str, ...]

    @property
    def twins(self) -> list[Field]:
        return [self[SEEN + name] for name in self.names]

    def changes(self) -> Iterator[tuple[str, str, str]]:
        """The name, new text and earlier text of each field that was changed."""
        for name in self.names:
            value, seen = self[name].data, self[SEEN + name].data
            text = (fields.TICKED if value else "") if name in fields.TICKS else value
            if text != seen:
                yield name, text, seen


def typed_form(shown: Mapping[str, str]) -> TypedForm:
    members: dict[str, object] = {"names": tuple(shown)}
    for name, text in shown.items():
        label = fields.field_label(name)
        members[SEEN + name] = HiddenField(default=text, filters=[tidy])
        if name in fields.TICKS:
            members[name] = BooleanField(label, default=bool(text))
        else:
            members[name] = text_field(label, fields.LONGEST_FIELD, default=text)
    form: TypedForm = type("TypedForm", (TypedForm,), members)()
    return form
