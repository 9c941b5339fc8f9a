#include "widgets/shaders/blob_lists.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/model/describe.h"
#include "core/output/inspect.h"
#include "core/shader/read_shader.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"

namespace rootsig::ui {
namespace {

QTreeWidgetItem* addRow(ListView& list, const QString& what, std::string_view name, std::string_view details) {
    auto* row = new QTreeWidgetItem(&list, {what, qt(printable(name)), qt(printable(details))});
    row->setToolTip(2, tooltip(name, details));
    return row;
}

void setTarget(QTreeWidgetItem* row, BlobRole role, size_t value) {
    row->setData(0, role, static_cast<qulonglong>(value));
}

void listSignatures(ListView& list, const Analysis& analysis, size_t blob, size_t inText) {
    const std::span<const FoundSignature> signatures = signaturesOfBlob(analysis, blob);
    if (signatures.empty())
        addRow(list, QObject::tr("Signature"), {}, "none");
    for (const FoundSignature& found : signatures) {
        const auto index = analysis.indexOf(found);
        const Signature& model = found.model();
        setTarget(addRow(list, QObject::tr("Signature"), found.name(),
                         formatted("{}, version {}, {}; {}", isLocal(model) ? "local" : "global",
                                   nameOf(model.dialect.version), counted(dwordCost(model), "DWORD"),
                                   index == inText ? "the text below" : "double-click or Enter opens it")),
                  SignatureRole, index);
    }
}

void listLibrary(ListView& list, const Shader& shader) {
    for (const Subobject& subobject : shader.subobjects)
        if (!subobject.isSignature())
            addRow(list, QObject::tr("Subobject"), subobject.name, describeSubobject(subobject));
    for (const Export& function : shader.exports) {
        std::vector<std::string> variables;
        variables.reserve(function.resources.size());
        for (const size_t index : function.resources)
            variables.push_back(describeResource(shader.resources[index]));
        std::vector<std::string> facts{std::string(nameOf(function.stage))};
        if (function.localSignature)
            facts.push_back("under " + shader.subobjects[*function.localSignature].name);
        if (!variables.empty())
            facts.push_back("uses " + listed(variables, "and"));
        addRow(list, QObject::tr("Export"), function.name, joined(facts, ", "));
    }
}

ListView* makeList(const QStringList& headers, const QString& name, const QString& accessibleName) {
    auto* list = new ListView(headers, static_cast<int>(headers.size()) - 1);
    nameControl(list, name, accessibleName);
    list->setRootIsDecorated(false);
    list->setAlternatingRowColors(true);
    return list;
}

} // namespace

void spaceColumns(ListView& list) {
    const int letter = list.fontMetrics().averageCharWidth();
    list.fitColumns();
    // Rows are all as high as the first.
    if (QTreeWidgetItem* first = list.topLevelItem(0))
        first->setSizeHint(list.columnCount() - 1, {0, list.fontMetrics().height() + 4});
    list.doItemsLayout();
    for (int column = 0; column + 1 < list.columnCount(); ++column)
        list.setColumnWidth(column, std::min(list.columnWidth(column) + 2 * letter, 42 * letter));
}

ListView* makeContentsList() {
    ListView* list = makeList({QObject::tr("Item"), QObject::tr("Name"), QObject::tr("Details")}, "blob contents",
                              QObject::tr("Contents of the blob"));
    list->setHeaderHidden(true);
    return list;
}

void listContents(ListView& list, const Analysis& analysis, size_t blob, size_t inText) {
    list.clear();
    const Blob& shown = analysis.blobs[blob];
    for (const Diagnostic& damage : damageOf(analysis, shown)) {
        QTreeWidgetItem* row =
            addRow(list, QObject::tr("Damage"), formatted("at {:#x}", damage.place.span.begin), damage.message);
        row->setIcon(0, iconOf(damage.severity));
        setTarget(row, OffsetRole, damage.place.span.begin);
    }
    listSignatures(list, analysis, blob, inText);
    if (const Shader* shader = shown.shader.get()) {
        if (shader->features == 0)
            addRow(list, QObject::tr("Requires"), {}, "no optional feature");
        for (const std::string& feature : featureNames(shader->features))
            addRow(list, QObject::tr("Requires"), {}, feature);
        if (!shader->vertexInputs.empty())
            addRow(list, QObject::tr("Vertex inputs"), {}, joined(shader->vertexInputs, ", "));
        listLibrary(list, *shader);
    }
    if (shown.container)
        for (const Part& part : shown.container->parts)
            setTarget(addRow(list, QObject::tr("Part"), part.name,
                             formatted("{}, {} at {:#x}", describePart(part.name), counted(part.data.size(), "byte"),
                                       part.data.begin)),
                      OffsetRole, part.data.begin);
    spaceColumns(list);
}

ListView* makeBindingsList() {
    ListView* list = makeList({QObject::tr("Name"), QObject::tr("Register"), QObject::tr("Kind"), QObject::tr("Size")},
                              "bindings", QObject::tr("Bindings of the shader"));
    list->setRootIsDecorated(true);
    return list;
}

void listBindings(ListView& list, const Shader* shader) {
    list.clear();
    list.setPlaceholder(QObject::tr("This shader binds no resource."));
    size_t members = 0;
    for (size_t index = 0; shader && index < shader->resources.size(); ++index) {
        const Resource& resource = shader->resources[index];
        const std::string size = joined(sizeFactsOf(resource), ", ");
        auto* row = new QTreeWidgetItem(
            &list, {resource.name.empty() ? QObject::tr("(stripped)") : qt(printable(resource.name)),
                    resource.isAllocated() ? qt(describeRegisters(resource.binding())) : QObject::tr("none"),
                    qt(kindOf(resource)), qt(size)});
        for (int column = 0; column < list.columnCount(); ++column)
            row->setToolTip(column, tooltip(describeResource(resource), size));
        setTarget(row, ResourceRole, index);
        if (!resource.record.empty())
            setTarget(row, OffsetRole, resource.record.begin);
        for (const BufferMember& member : resource.members)
            setTarget(new QTreeWidgetItem(row, {qt(printable(member.name)),
                                                QObject::tr("offset %1").arg(member.offset),
                                                {},
                                                qt(counted(member.bytes, "byte"))}),
                      ResourceRole, index);
        members += resource.members.size();
    }
    // More would push the other bindings out of sight.
    if (constexpr size_t mostShown = 12; members <= mostShown)
        list.expandAll();
    spaceColumns(list);
}

} // namespace rootsig::ui
