"""The made-up workplaces that a case can come from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    title: str
    cases: str
    positive: str  # completes "A case is positive if"
    action: str  # completes "An alarm means that"
    person: str  # the column that says whose case it is
    extra: str  # a column that has nothing to do with anything
    alarm_cost: int


SETTINGS = [
    Setting(
        "Screening at the eye clinics",
        cases="scans",
        positive="the eye needs treatment",
        action="a specialist sees the patient",
        person="patient",
        extra="age",
        alarm_cost=50,
    ),
    Setting(
        "Fraud on the payments desk",
        cases="payments",
        positive="the payment is a fraud",
        action="we hold it, and ring the customer",
        person="customer",
        extra="seconds",
        alarm_cost=5,
    ),
    Setting(
        "Inspection at the foundries",
        cases="castings",
        positive="the casting is cracked inside",
        action="we take it off the line for an X-ray",
        person="mould",
        extra="kilograms",
        alarm_cost=20,
    ),
    Setting(
        "Moderation on the forums",
        cases="posts",
        positive="the post breaks our rules",
        action="a moderator reads it first",
        person="author",
        extra="words",
        alarm_cost=2,
    ),
    Setting(
        "Upkeep at the waterworks",
        cases="readings",
        positive="the pump is about to fail",
        action="we send out an engineer",
        person="pump",
        extra="degrees",
        alarm_cost=100,
    ),
    Setting(
        "Parcels at the depots",
        cases="parcels",
        positive="the address is wrong",
        action="a clerk checks it with the sender",
        person="sender",
        extra="centimetres",
        alarm_cost=1,
    ),
]
