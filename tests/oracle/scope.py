"""The rules of scope."""

from collections import Counter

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
    """In `x を 1 増やす` one node is both the target and an operand, so mentions are counted."""
    mentions = Counter(n.walk(*body)) - Counter(map(_overwritten, n.walk(*body)))
    return {node.name for node in mentions if isinstance(node, n.Name)}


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


def _loops(body):
    return [node for node in n.walk(*body) if isinstance(node, n.Loop)]


def _is_recursive(function, functions):
    reached = [function]
    for caller in reached:
        called = {node.name for node in n.walk(caller) if isinstance(node, n.Call)}
        if function.name in called:
            return True
        reached += [each for each in functions if each.name in called and each not in reached]
    return False


def _is_work_array(name, function, is_recursive, is_shared):
    """Each call builds it from nothing, and then uses it whole, calls itself, or reads it as other functions do."""
    nodes = list(n.walk(*function.body))
    uses = [node for node in nodes if isinstance(node, n.Name) and node.name == name]
    stores = [each for each in nodes if isinstance(each, n.Append | n.Assignment) and root_of(each.target) in uses]
    stores = [each for each in stores if isinstance(each, n.Append) or isinstance(each.target, n.Index)]

    def starts_afresh(store):
        loops = [loop for loop in _loops(function.body) if store in n.walk(loop)]
        row = next((each for each in n.walk(store.target) if getattr(each, "array", None) in uses), None)
        if row is None:
            return loops and not is_recursive
        own = _assigned(loops) - _read_early(function.body, set())
        return not _names(row.index) or _names(row.index) & own

    in_part = {node.array for node in nodes if isinstance(node, n.Index)} | {store.target for store in stores}
    is_built = stores and root_of(stores[0].target) is uses[0] and all(map(starts_afresh, stores))
    is_read = len(uses) > len(stores)
    return is_built and (is_recursive or not in_part.issuperset(uses) or (is_shared and is_read))


class Scopes:
    """`globals`, and `locals[function]`, give each variable's declared type and whether a store may create it."""

    def __init__(self, module, settings):
        fields = dict.fromkeys(module.functions, frozenset())
        for owner in module.classes:
            members = frozenset({"this", "self", *(field.target.name for field in owner.fields)})
            fields |= dict.fromkeys(owner.methods, members)
        everything = (*fields, *module.body)
        marked = [each for each in _declarations(everything) if each.is_global]
        types = {each.target.name: each.type for each in _declarations(module.body) + marked}
        seen_everywhere = {*types, *settings} | (_read(module.body) - _assigned(module.body))
        own = {function: self._declared_in(function) for function in fields}
        free = {function: _names(*function.body) - own[function].keys() - fields[function] for function in fields}
        counters = {
            function: {loop.counter.name for loop in _loops(function.body) if hasattr(loop, "counter")} & names
            for function, names in free.items()
        }
        recursive = {function for function in fields if _is_recursive(function, fields)}

        def is_private(name):
            users = [function for function in fields if name in free[function] - counters[function]]
            is_outside = name in _names(*module.body)
            return not is_outside and all(
                _is_work_array(name, each, each in recursive, len(users) > 1) for each in users
            )

        for function, names in free.items():
            body = function.body
            implied = _read_early(body, set()) | (_assigned(body) - _read(body))
            seen_everywhere |= {name for name in implied & names - counters[function] if not is_private(name)}
        stepped = [_assigned(_loops(module.body))]
        stepped += [_assigned(_loops(function.body)) - own[function].keys() for function in fields]
        shared_counters = {each.target.name for each in marked} | {
            name
            for function in fields.keys() - recursive
            for name in counters[function] & seen_everywhere
            if sum(name in names for names in stepped) == 1
        }
        self.locals = {}
        for function, names in own.items():
            undeclared = (free[function] - seen_everywhere) | (counters[function] - shared_counters)
            names = dict.fromkeys(undeclared) | names
            parameters = {parameter.name for parameter in function.parameters}
            self.locals[function] = {name: (declared, name not in parameters) for name, declared in names.items()}
        self.globals = {name: (types.get(name), True) for name in _names(*everything) | seen_everywhere}

    @staticmethod
    def _declared_in(function):
        declared = {each.target.name: each.type for each in _declarations(function.body) if not each.is_global}
        return declared | {each.name: each.type or declared.get(each.name) for each in function.parameters}
