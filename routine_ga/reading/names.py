"""The headings under which logs keep each thing, best first, as `heading_key` spells them."""


def _keys(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _time_keys(text: str) -> tuple[str, ...]:
    return tuple(key + clock for clock in ("", "local", "utc") for key in _keys(text))


START = _time_keys(
    "start starttime startdatetime starttimestamp startedat startat started starts begin begintime beginning from "
    "fromtime timefrom timestart onset beginn anfang von startzeit inicio horainicio desde debut inizio starttijd van"
)
END = _time_keys(
    "end endtime enddatetime endtimestamp endedat endat ended ends stop stoptime stoppedat finish finishtime finished "
    "finishedat to totime timeto timeend until till completetimestamp ende bis endzeit fin horafin hasta fine fim "
    "eind einde eindtijd tot"
)
MOMENT = _time_keys("lastchanged timetimestamp timestamp datetime time lastupdated uhrzeit zeit hora heure ora tijd")
DATE = _keys("startdate begindate datestart fromdate date startdatum datum fecha data day")
END_DATE = _keys("enddate stopdate finishdate dateend todate enddatum")

_LENGTHS = _keys("duration length elapsed dauer duracion duree durata duur")
UNITS = {
    "minutes": _keys("minutes minute mins min m minuten minutos"),
    "seconds": _keys("seconds second secs sec s sekunden"),
    "hours": _keys("hours hour hrs hr h decimal stunden"),
    "milliseconds": _keys("milliseconds millis ms"),
}
DURATION = (
    *_keys("minutes mins"),
    *_LENGTHS,
    *(length + word + unit for length in _LENGTHS for word in ("", "in") for own in UNITS.values() for unit in own),
    *_keys("seconds hours"),
)

ACTIVITY = _keys(
    "activity activityname activitytype activitylabel activities label adl conceptname aktivitat tatigkeit actividad "
    "activite attivita atividade activiteit activityid activitycode"
)
TRACKED = _keys("description task project category tags")
"""A time tracker has all of these, and people keep their activities in any one."""
STATE = _keys("state event action behaviour behavior type")
LOCATION = _keys("location room place area zone ort raum lugar habitacion ubicacion lieu piece stanza kamer")
LAST_RESORT = (*LOCATION, *_keys("name title status value code id"))
"""These hold the activity only if no other column could."""

_PEOPLE = _keys("person resident participant subject patient user occupant")
PERSON = (
    *(who + ending for who in _PEOPLE for ending in ("", "id", "name")),
    *_keys("member bewohner persona residente personne bewoner"),
)
MAYBE_PERSON = _keys("client clientid name")
"""A person in a care log, but not in a time tracker."""

ENTITY = _keys("entityid entity")
MARKER = _keys("lifecycletransition lifecycle transition marker event status state action type")
BEGINS = _keys("begin start")
ENDS = _keys("end complete stop")

HEADINGS = frozenset(
    (*START, *END, *MOMENT, *DATE, *END_DATE, *DURATION, *ACTIVITY, *TRACKED, *STATE, *LAST_RESORT, *PERSON, *ENTITY)
)
