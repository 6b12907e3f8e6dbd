"""The five rules of scope."""

from ipa_pseudo.analysis import lowered as n


def root_of(target):
    return root_of(target.array) if isinstance(target, n.Index) else target


def _names(*nodes):
    return {node.name for node in n.walk(*nodes) if isinstance(node, n.Name)}


def _overwritten(node):
    """The name that this node assigns without reading it, if any."""
    target = node.target if isinstance(node, n.Assignment | n.Declaration) else getattr(node, "counter", None)
    return target if isinstance(target, n.Name) else None


def _assigned(body):
    keys = ("target", "counter", "first", "second")
    targets = [getattr(node, key) for node in n.walk(*body) for key in keys if hasattr(node, key)]
    return {root.name for target in targets if isinstance(root := root_of(target), n.Name)}


def _read(body):
    overwritten = set(map(_overwritten, n.walk(*body)))
    return {node.name for node in n.walk(*body) if isinstance(node, n.Name) and node not in overwritten}


def _read_early(body, sure):
    """The names that some path reads before it assigns them. `sure` gains those that every path assigns."""
    early = set()
    for node in body:
        if isinstance(node, n.If):
            early |= _names(*(branch.condition for branch in node.branches)) - sure
            paths = [(each, set(sure)) for each in (*(branch.body for branch in node.branches), node.otherwise)]
            early = early.union(*(_read_early(*path) for path in paths))
            ends = [names for each, names in paths if not any(isinstance(s, n.Return | n.Break) for s in each)]
            sure |= set.intersection(*ends) if ends else set()
        elif isinstance(node, n.Several):
            early |= _read_early(node.parts, sure)
        elif isinstance(node, n.DoWhile):
            early |= _read_early(node.body, sure) | (_names(node.condition) - sure)
        else:
            target = _overwritten(node)
            early |= _names(*(x for x in node.children() if isinstance(x, n.Expression) and x is not target)) - sure
            sure |= {target.name} if target else set()
            early |= _read_early(getattr(node, "body", ()), set(sure))
    return early


def _declarations(body):
    return [node for node in n.walk(*body) if isinstance(node, n.Declaration)]


class Scopes:
    """`globals`, and `locals[function]`, give each variable's declared type and whether a store may create it."""

    def __init__(self, module, settings):
        fields = dict.fromkeys(module.functions, frozenset())
        for owner in module.classes:
            members = frozenset({"this", "self", *(field.target.name for field in owner.fields)})
            fields |= dict.fromkeys(owner.methods, members)
        everything = (*fields, *module.body)
        shared = _declarations(module.body) + [each for each in _declarations(everything) if each.is_global]
        types = {each.target.name: each.type for each in shared}
        seen_everywhere = {*types, *settings} | (_read(module.body) - _assigned(module.body))
        own = {function: self._declared_in(function) for function in fields}
        for function, names in own.items():
            body = function.body
            implied = _read_early(body, set()) | (_assigned(body) - _read(body))
            seen_everywhere |= implied - names.keys() - fields[function]
        self.locals = {}
        for function, names in own.items():
            names = dict.fromkeys(_names(*function.body) - seen_everywhere - fields[function]) | names
            parameters = {parameter.name for parameter in function.parameters}
            self.locals[function] = {name: (declared, name not in parameters) for name, declared in names.items()}
        self.globals = {name: (types.get(name), True) for name in _names(*everything) | seen_everywhere}

    @staticmethod
    def _declared_in(function):
        counters = {node.counter.name: None for node in n.walk(function) if isinstance(node, n.For | n.ForEach)}
        declared = {each.target.name: each.type for each in _declarations(function.body) if not each.is_global}
        return counters | declared | {each.name: each.type or declared.get(each.name) for each in function.parameters}
