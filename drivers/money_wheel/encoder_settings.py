"""The table-file keys of `encoder_wheel`."""

from pydantic import Field

from drivers.edges.settings import EdgeSettings, GpioPin
from drivers.money_wheel.spins import SpinSettings


class EncoderSettings(SpinSettings, EdgeSettings):
    channels = ("a", "b", "index")

    pin_a: GpioPin = Field(default=23, description="the GPIO of the encoder's A")
    pin_b: GpioPin = Field(default=24, description="the GPIO of the encoder's B")
    pin_index: GpioPin = Field(default=17, description="the GPIO of the index sensor")
    check_timing: bool = Field(
        default=True, description="a sudden pause between fast edges counts as lost edges"
    )
