#pragma once

#include "core/model/signature.h"

#include <QWidget>

namespace rootsig::ui {

/// Edits one field of an element, with the control that suits its type.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    static FieldEditor* create(ElementKind kind, Field field, Dialect dialect);

    /// `resolved` is what a keyword such as "append" comes to.
    virtual void showValue(uint32_t value, std::optional<uint64_t> resolved) = 0;

signals:
    /// Nothing takes the field out of the text.
    void edited(std::optional<uint32_t> value);
    void rejected(const std::string& reason);
};

} // namespace rootsig::ui
