"""Read from the comments whether indexes start at 0 or at 1. One that speaks of it is understood or refused."""

import re
from collections.abc import Iterable

from ..diagnostics import PseudoError
from ..source import Span, fold

_INDEX = "(?:要素番号|添え?字|インデックス|index(?:es)?|(?:配列|行|列|要素の)番号)"
_SUBJECT = f"(?:{_INDEX}|配列[a-z0-9_]*|要素|行と列)"
_BASE = "(?<![0-9a-z.+*/-])(?P<base>[01]|ゼロ|zero)(?![0-9.])"
_STARTS = (
    "(?:から,?(?:始ま|はじま|開始|スタート|数え|使|振|付|つけ|とす|です|であ|$|[)。!])"
    "|始まり|はじまり|スタート|(?:を)?(?:起点|始点|基点|基準))"
)
_DENIED = "[01](?:から|始まり)?では?なく,?"
_STATEMENTS = (
    f"{_SUBJECT}(?:は|が|を|も|:),?(?:全て|すべて|[^,。]{{1,8}}と同(?:じく?|様に?),?)?{_BASE}(?:番目?)?{_STARTS}",
    f"{_BASE}(?:番目?)?から(?:始まる|はじまる|数える){_SUBJECT}",
    f"{_BASE}-?(?:オリジン|origin|based|indexed|ベース|始まり|起点)",
    f"(?:先頭|最初|開始|最小)の?(?:要素の?)?{_INDEX}(?:は|が|を|:),?{_BASE}",
    f"{_INDEX}の(?:先頭|最初|始まり|開始|起点|下限)(?:の?値)?(?:は|が|を|:),?{_BASE}",
    rf"(?:先頭|最初)(?:の?要素)?(?:は|が|を),?(?:\w+\[|(?=[01]番)){_BASE}(?:\]|番)(?![にをの←])",
    # Any range of indexes that reaches down to 0 tells the base; one from 1 does not.
    f"{_INDEX}(?:の範囲)?(?:は|:),?(?P<base>0)(?:から|[~〜]|,1,)",
    r"\[(?P<base>0)\](?:が(?:先頭|最初)|から(?:始ま|はじま)|(?:から|[~〜])\w+\[)",
    f"{_INDEX}(?:starts?|begins?)(?:at|from){_BASE.replace('a-z', '')}",
)
_OTHERWISE = (
    "(?:始ま|はじま)ら[なず]|で[はも]?な[いく]|しない|ません|場合|なら|とき|だけ|のみ"
    "|(?:(?<!擬似)(?<!疑似)言語|python|java(?:script)?)(?:では|だと|の)"
)
_OTHER_START = "(?<![0-9]){}(?:番目?)?(?:から|始まり|オリジン)"
_IN_DOUBT = f"{_INDEX}(?![a-z]).{{0,20}}(?<![0-9.])0(?:番目?)?(?:から|より|で|が).{{0,6}}(?:始|はじ|数え|先頭|最初)"


def index_base(comments: Iterable[Span], stated: int | None) -> int:
    """`stated` is what the problem file or an option says. It settles a comment that is unclear."""
    is_settled = stated is not None
    for comment in comments:
        words = "".join(fold(comment.text.string[comment.start : comment.end]).lower().split()).strip("/*#※")
        if not any(map(words.__contains__, ("0", "1", "ゼロ", "zero"))):
            continue
        words = re.sub(_DENIED, "", words)
        said = {int(found["base"] == "1") for pattern in _STATEMENTS for found in re.finditer(pattern, words)}
        if not (said or re.search(_IN_DOUBT, words)):
            continue
        base = min(said, default=0)
        if len(said) != 1 or re.search(f"{_OTHERWISE}|{_OTHER_START.format(1 - base)}", words):
            if not is_settled:
                raise PseudoError.of("syntax.unclear-base", comment.place)
        elif stated in (None, base):
            stated = base
        else:
            raise PseudoError.of("syntax.index-base", comment.place, here=base, elsewhere=stated)
    return 1 if stated is None else stated
