"""The table-file keys of `encoder_wheel`."""

from pydantic import Field

from drivers.edges.settings import EdgeSettings
from drivers.money_wheel.spins import SpinSettings
from drivers.pins import Pin

FEWEST_COUNTS = 1440
"""With fewer in a turn, an encoder cannot tell on which side of a peg the flapper is."""


class EncoderSettings(SpinSettings, EdgeSettings):
    channels = ("a", "b", "index")

    pin_a: Pin = Field(default=23, description="the GPIO of the encoder's A")
    pin_b: Pin = Field(default=24, description="the GPIO of the encoder's B")
    pin_index: Pin = Field(default=17, description="the GPIO of the index sensor")
    check_timing: bool = Field(
        default=True, description="a sudden pause between fast edges counts as lost edges"
    )
