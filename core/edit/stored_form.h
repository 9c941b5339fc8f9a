#pragma once

#include "core/model/steps.h"

/// For front ends that hold a signature as it is stored: root flags, parameters and then samplers.
namespace rootsig {

/// The step as steps that each change one element. They do to the model what it does.
std::vector<Step> oneElementAtATime(const Step& step);

/// A step on one of `elements`, as a step on their stored form. Nothing if it makes no difference there.
std::optional<Step> onStoredForm(const std::vector<Element>& elements, const Step& step);

/// Where one of `elements` is in their stored form.
ElementPath storedPathOf(const std::vector<Element>& elements, const ElementPath& path);

/// Whether they are stored alike, whatever their order and whichever defaults they write out.
bool areStoredAlike(const Signature& first, const Signature& second);

} // namespace rootsig
