#pragma once

#include "core/analysis/found_signature.h"

namespace rootsig {

/// Elements and ranges that are selected together, in text order.
using Group = std::vector<ElementPath>;

struct GroupGesture {
    Gesture gesture;
    /// What to select afterwards, beside the gesture's own selection.
    Group selected = {};
};

/// `selected`, as paths in the signature that the front end will hold.
Group selectedAfter(const FoundSignature& found, const GroupGesture& made);

/// The gestures of core/edit/gestures.h for one element or several at once. A range goes with its table if that is in
/// the group too. If one element is refused, all are.
namespace group {

/// Without the ranges whose table is there.
Group outermost(const Group& paths);

Result<GroupGesture> duplicate(const Signature& signature, const Group& paths);
Result<GroupGesture> remove(const Signature& signature, const Group& paths);
/// They end up next to each other, in their order.
Result<GroupGesture> move(const Signature& signature, const Group& paths, const ElementPath& to);
Result<GroupGesture> shift(const Signature& signature, const Group& paths, bool down);
Result<GroupGesture> changeKind(const Signature& signature, const Group& paths, ElementKind kind);

/// Gives each the value that `valueFor` makes of it; nothing takes the field out of the text.
using FieldValue = std::function<std::optional<uint32_t>(const Element&)>;
Gesture setField(const Signature& signature, const Group& paths, Field field, const FieldValue& valueFor);

/// The element's flags with one set or cleared, and without those that it excludes.
std::optional<uint32_t> withFlag(const Element& element, Field field, uint32_t flag, bool on);

/// Signature text for the clipboard.
Result<std::string> copy(const FoundSignature& found, const Group& paths);

} // namespace group
} // namespace rootsig
