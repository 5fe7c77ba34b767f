"""Act on each item of a list while the model is still writing the next."""

from pydantic import BaseModel, Field

import streamparse as sp


class Line(BaseModel):
    product: str
    quantity: int = Field(gt=0)


class Order(BaseModel):
    lines: list[Line]


def model():
    yield '{"lines": [{"product": "tea", "quantity": "2"}'
    print("(the model is still writing)")
    yield ', {"product": "milk", "quantity": 0}'
    yield ', {"product": "bread", "quantity": 1}]}'


with sp.stream(model(), Order, watch="lines.*") as events:
    for event in events:
        match event:
            case sp.Item(valid=True):
                print(f"reserve {event.value.quantity} x {event.value.product}")
            case sp.Item(errors=errors):
                print("skip:", errors[0])
            case sp.Restart():
                print("release all that was reserved")
    print("whole order valid:", events.result().valid)
