"""The model behind every block of settings that a person writes."""

from pydantic import BaseModel, ConfigDict, model_validator

from engine.refusal import unknown


class Strict(BaseModel):
    """Frozen settings that answer a misspelt key with the likely one."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, values: object) -> object:
        if isinstance(values, dict):
            keys = [field.alias or name for name, field in cls.model_fields.items()]
            for key in values:
                if key not in keys:
                    raise ValueError(unknown("key", str(key), keys))
        return values
