"""A date, time or duration as a spreadsheet shows it."""

import locale
import re
from datetime import date, datetime, timedelta

from iorender.batch.workbook.format_codes import LOCALE, Tokens, literal

DAY_ZERO = datetime(1899, 12, 30)
# Excel counts a 29 February 1900, so programs disagree on the days before this one.
FIRST_DATE = datetime(1900, 3, 1)
FIELD = re.compile(r"y+|m+|d+|h+|s+|e+|g+|b+|a{3,4}|\[(h+|m+|s+)]", re.IGNORECASE)
SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
HALF_DAYS = {"en": ("AM", "PM"), "ja": ("午前", "午後"), "ko": ("오전", "오후"), "zh": ("上午", "下午")}
GREGORIAN, JAPANESE, TAIWANESE, BUDDHIST = 1, 3, 4, 7
JAPANESE_ERAS = {
    date(2019, 5, 1): ("R", "令", "令和"),
    date(1989, 1, 8): ("H", "平", "平成"),
    date(1926, 12, 25): ("S", "昭", "昭和"),
    date(1912, 7, 30): ("T", "大", "大正"),
    date(1868, 1, 1): ("M", "明", "明治"),
}
# The languages in which spreadsheets and Babel have the same names. Abbreviations differ far more often.
SHORT_MONTHS = {"de", "en", "es", "et", "fi", "fr", "hu", "is", "it", "nl", "th", "tr"}
SHORT_WEEKDAYS = SHORT_MONTHS | {"ca", "cs", "hr", "ja", "ko", "sk"}
FULL_NAMES = SHORT_WEEKDAYS | {
    *("af", "be", "bg", "da", "el", "eu", "he", "id", "ka", "lt", "lv", "mk", "ms"),
    *("nb", "pl", "pt", "ro", "ru", "sl", "sq", "sv", "uk", "zh"),
}
# Excel's own numbers for languages with their months in the genitive, and for the reader's long date and time.
EXCEL_LOCALES = {0xFC19: "ru", 0xFC22: "uk", 0xFC23: "be", 0xF419: "ru", 0xF800: "en", 0xF400: "en", 0: "en"}


def format_date(days: float, tokens: Tokens, day_zero: datetime) -> str:
    """Return a day number in a format. Raises ValueError or OverflowError if it cannot be shown as in the sheet."""
    language, calendar = _locale_of(tokens)
    decimals = tokens.count("0")
    elapsed = timedelta(seconds=int(days * 86400 * 10**decimals + 0.5) / 10**decimals)
    moment = day_zero + elapsed
    fields = {index: token.lower() for index, token in enumerate(tokens) if FIELD.fullmatch(token)}
    halves = {index: names for index, token in enumerate(tokens) if (names := _half_days(token, language))}
    if days < 0 or {"#", "?", "%"} & set(tokens) or (decimals and not any("s" in field for field in fields.values())):
        raise ValueError("neither a date nor a number")
    clock = {"h": (moment.hour - 1) % 12 + 1 if halves else moment.hour, "m": moment.minute, "s": moment.second}
    fraction = iter(f"{moment.microsecond:06d}")
    parts = [
        "" if index in fields else next(fraction, "0") if token == "0" else literal(token)
        for index, token in enumerate(tokens)
    ]
    for index, names in halves.items():
        parts[index] = names[moment.hour >= 12]
    kinds = ["", *(field.strip("[")[0] for field in fields.values()), ""]
    for (index, field), before, kind, after in zip(fields.items(), kinds, kinds[1:], kinds[2:], strict=False):
        if field[0] == "[":
            parts[index] = str(elapsed // timedelta(seconds=SECONDS_IN[kind])).zfill(len(field) - 2)
        # An m is minutes only beside hours or seconds.
        elif kind in "hs" or (field in ("m", "mm") and (before == "h" or after == "s")):
            parts[index] = str(clock[kind]).zfill(min(2, len(field)))
        elif moment < FIRST_DATE:
            raise ValueError("before the calendar starts")
        elif kind in "yegb":
            parts[index] = _year(moment.date(), field, language, calendar)
        elif len(field) <= 2:
            parts[index] = str(moment.month if kind == "m" else moment.day).zfill(len(field))
        else:
            # Some languages decline a month's name beside a day's number, unless the code spells the ending itself.
            declined = bool({"d", "dd"} & set(fields.values())) and not "".join(parts[index + 1 :])[:1].isalpha()
            parts[index] = _name(moment, field, language, declined)
    return "".join(parts)


def _locale_of(tokens: Tokens) -> tuple[str, int]:
    """Return the language and the calendar that a code names, or else English and the Gregorian."""
    named = next(filter(None, map(LOCALE.fullmatch, tokens)), None)
    if named and (tag := named["tag"]) and not tag.startswith("x-sys"):
        if "gannen" in tag:
            raise ValueError("an era's first year in words")
        language, calendar = re.split("[-,]", tag)[0].lower(), int(tag.partition(",")[2] or "0", 16)
    else:
        calendar, number = divmod(int((named and named["number"]) or "0", 16) & 0xFFFFFF, 0x10000)
        language = EXCEL_LOCALES.get(number) or locale.windows_locale.get(number, "").partition("_")[0]
    # The top bit only says that the user chose the calendar.
    calendar = calendar & 0x7F or GREGORIAN
    if calendar not in (GREGORIAN, JAPANESE, TAIWANESE, BUDDHIST):
        raise ValueError("another calendar")
    if calendar == GREGORIAN and named and re.search(r"404]|zh-tw", named[0], re.IGNORECASE):
        language = "zh_TW"
    return ("en" if "[ENG]" in tokens else language), calendar


def _half_days(token: str, language: str) -> tuple[str, ...]:
    """Return what a token shows before and after noon, or nothing if it is another token."""
    if token.lower() != "am/pm":
        return tuple(token.split("/")) if token.lower() in ("a/p", "上午/下午") else ()
    if language[:2] not in HALF_DAYS:
        raise ValueError("AM and PM in another language")
    return HALF_DAYS[language[:2]]


def _year(day: date, field: str, language: str, calendar: int) -> str:
    """Return the year (y), the Buddhist year (b), the era (g) or the year of the era (e)."""
    kind, in_era = field[0], field[0] in "eg"
    if calendar == JAPANESE or (in_era and language == "ja"):
        start, names = next(era for era in JAPANESE_ERAS.items() if era[0] <= day)
        if in_era:
            return names[min(3, len(field)) - 1] if kind == "g" else str(day.year - start.year + 1).zfill(len(field))
    elif calendar == TAIWANESE or (in_era and language == "zh_TW"):
        if kind == "e" and day.year > 1911:
            return str(day.year - 1911)
    elif not in_era and field != "b":
        year = day.year + 543 if kind == "b" or calendar == BUDDHIST else day.year
        return str(year)[-4 if len(field) > 2 else -2 :]
    raise ValueError("a year on which programs disagree")


def _name(moment: datetime, field: str, language: str, declined: bool) -> str:
    """Return the name of the month or the weekday."""
    from babel.dates import format_date

    is_month = field[0] == "m"
    known = FULL_NAMES if len(field) > 3 else SHORT_MONTHS if is_month else SHORT_WEEKDAYS
    # An aaa is the weekday in the reader's own language.
    if language.partition("_")[0] not in known or (field[0] == "a" and language == "en"):
        raise ValueError("a name on which programs disagree")
    if not is_month:
        return format_date(moment, "c" * min(4, len(field)), language)
    name = format_date(moment, ("M" if declined and len(field) > 3 else "L") * min(4, len(field)), language)
    name = name.capitalize() if language in ("be", "ru", "uk") and not declined else name
    return name[0] if len(field) == 5 else name
