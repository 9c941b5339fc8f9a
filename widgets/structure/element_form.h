#pragma once

#include "widgets/document/workspace.h"
#include "widgets/structure/field_editors.h"

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QStackedWidget;

namespace rootsig::ui {

/// What a form is made for.
struct FormShape {
    std::set<ElementKind> kinds;
    /// Then it lacks what each must have of its own: name, register and offset.
    bool isForSeveral = false;
    Version version = Version::V1_1;
    Compiler compiler = Compiler::Dxc;

    auto operator<=>(const FormShape&) const = default;
    /// Those that all its kinds have.
    std::vector<Field> fields() const;
};

/// The selected elements that a form changes. A table stands for its ranges, and root flags share nothing with others.
Group editedAmong(const Signature& signature, const Group& selected);

/// The fields of the selected element, or those that several have in common.
class ElementForm : public QWidget {
    Q_OBJECT

public:
    ElementForm(Workspace& workspace, const FormShape& shape);

    void showSelected(const Document& document);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct FieldRow {
        Field field;
        FieldEditor* editor;
        /// Says "default", or offers to go back to it.
        QStackedWidget* state;
        /// In the editor's place while the value is unknown.
        QLabel* unknown;
    };

    int addLabel(const QString& text, QWidget* buddy, const QString& help);
    void addName();
    void addKind();
    void addField(Field field);
    void showField(const FieldRow& row, const FoundSignature& found, const Group& paths) const;
    void edit(const std::function<Result<Gesture>(const Signature&, const Group&)>& make);

    Workspace& workspace_;
    FormShape shape_;
    /// The first of its kinds.
    ElementKind kind_;
    Dialect dialect_;
    QGridLayout* grid_;
    QLineEdit* name_ = nullptr;
    QComboBox* kinds_ = nullptr;
    std::vector<FieldRow> rows_;
    /// The selection on show; text typed for it must not land on another.
    std::pair<const Document*, Group> shown_;
};

} // namespace rootsig::ui
