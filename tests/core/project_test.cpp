#include "core/base/format.h"
#include "core/binary/byte_reader.h"
#include "core/binary/c_array.h"
#include "core/binary/rts0.h"
#include "core/project/project.h"
#include "core/project/project_search.h"
#include "tests/support/generators.h"
#include "tests/support/shader_blobs.h"

#include <QDir>

#include <unistd.h>

using namespace rootsig;
using namespace rootsig::test;

namespace {

std::string headerWith(size_t textures) {
    return formatted("#define RS \"DescriptorTable(SRV(t0, numDescriptors = {}))\"\n", textures);
}

std::string shaderUsing(size_t number) {
    return formatted("#include \"rs.hlsli\"\nBuffer<float> map{0} : register(t{0});\n"
                     "[RootSignature(RS)] float main() : SV_Target {{ return map{0}[0]; }}\n",
                     number);
}

ProjectPtr scanned(const Folder& folder, const ProjectPtr& earlier = {}, const std::vector<SourcePtr>& unsaved = {}) {
    return scanProject(folder.path(), earlier, unsaved).value();
}

/// Names only, with a problem as its rule.
QString listed(const ProjectPtr& project, std::string_view query = {}, ProjectSorting sorting = {}) {
    QStringList groups;
    for (const FoundGroup& found : searchProject(project->rows, query, sorting)) {
        QStringList rows;
        for (const ProjectRow* row : found.rows)
            rows << qt(row->problem ? specOf(row->problem->rule).id : row->name);
        groups << qt(found.group->head.name) + (rows.isEmpty() ? "" : ": " + rows.join(", "));
    }
    return groups.join('\n');
}

QString everythingIn(const ProjectPtr& project) {
    QStringList lines{qt(describe(project->rows))};
    for (const ProjectGroup& group : project->rows.groups) {
        lines << qt(group.key + joined(group.head.facts(), " "));
        for (const ProjectRow& row : group.rows)
            lines << qt(row.name + joined(row.facts(), " "));
    }
    return lines.join('\n');
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

    static void writeMixture(const Folder& folder) {
        folder.write("rs.hlsli", headerWith(4));
        for (const size_t number : {3, 10, 2})
            folder.write(formatted("{}.hlsl", number), shaderUsing(number));
        folder.write("clear.hlsl", "RWBuffer<float> vertexData : register(u1, space2);\n"
                                   "[numthreads(1, 1, 1)] void main() { vertexData[0] = 0; }\n");
        folder.write("pass.cpp", "void lighting() { CD3DX12_ROOT_PARAMETER slot; slot.InitAsConstantBufferView(3);\n"
                                 "CD3DX12_ROOT_SIGNATURE_DESC desc(1, &slot); }\n");
        folder.write("out/built.cso",
                     FxcShader().texture("albedo", 1).signature("DescriptorTable(SRV(t0, numDescriptors = 4))").blob());
        folder.write("out/g_sky.h", writeCArray(FxcShader(Stage::Vertex).constants("Camera", 0, 64).blob(), "sky"));
        folder.write("out/picture.png", "\x89PNG");
    }

private slots:
    void listsWhateverAFolderHolds() {
        const Folder folder;
        writeMixture(folder);
        const ProjectPtr project = scanned(folder);
        QCOMPARE(listed(project), "RS: unbound-resource, 10.hlsl, 2.hlsl, 3.hlsl, built.cso\n"
                                  "lighting\nNo signature: clear.hlsl, g_sky");
        QCOMPARE(qt(describe(project->rows)), "2 signatures, 6 shaders, 1 error");
        QCOMPARE(qt(project->rows.groups[0].head.file->path), qt(project->root + "/rs.hlsli"));
        QCOMPARE(qt(project->rows.groups[0].rows[0].where), "10.hlsl:2:15");
    }

    void searches_data() {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("found");
        const auto row = [](const char* query, const char* found) { QTest::newRow(query) << query << found; };
        row("ALBEDO", "RS: built.cso");
        row("t3", "RS: 3.hlsl");
        row("t0", "RS");
        row("t2-t3", "RS: 2.hlsl, 3.hlsl");
        row("b3", "lighting");
        row("u1", "");
        row("u1, space2", "No signature: clear.hlsl");
        row("space2", "No signature: clear.hlsl");
        row("vertex", "No signature: g_sky");
        row("pixel fxc", "RS: built.cso");
        row("rs.hlsli map2", "RS: 2.hlsl");
        row("errors", "RS: unbound-resource, 10.hlsl");
        row("unbound-res", "RS: unbound-resource");
        row("out/", "RS: built.cso\nNo signature: g_sky");
        row("t99999999999 (", "");
    }

    void searches() {
        QFETCH(QString, query);
        QFETCH(QString, found);
        static const ProjectPtr project = [] {
            const Folder folder;
            writeMixture(folder);
            return scanned(folder);
        }();
        QCOMPARE(listed(project, query.toStdString()), found);
    }

    void sortsNumbersByValueAndKeepsProblemsOnTop() {
        const Folder folder;
        writeMixture(folder);
        const ProjectPtr project = scanned(folder);
        QCOMPARE(listed(project, {}, {ProjectColumn::Name, true}),
                 "RS: unbound-resource, built.cso, 10.hlsl, 3.hlsl, 2.hlsl\nlighting\n"
                 "No signature: g_sky, clear.hlsl");
        QVERIFY(listed(project, {}, {ProjectColumn::ShaderCount}).startsWith("lighting\nRS"));
        QVERIFY(listed(project, {}, {ProjectColumn::Details}).startsWith("RS"));
    }

    void marksCopiesAndGuessesAtNoSource() {
        const Folder folder;
        folder.write("a.rootsig", "CBV(b0)");
        folder.write("b.hlsli", "#define B \"cbv( b0, space = 0 )\"\n");
        folder.write("c.rootsig", "CBV(b1)");
        for (const char* name : {"x.cso", "y.bin"})
            folder.write(name, FxcShader().signature("CBV(b0)").blob());
        const ProjectPtr project = scanned(folder);
        const ProjectGroup& embedded = project->rows.groups.front();
        const QString id = qt(embedded.head.shortId());
        QCOMPARE(listed(project, "copies"), "Embedded " + id + ": x.cso, y.bin\na\nB");
        QCOMPARE(listed(project, '=' + id.toStdString()), listed(project, "copies"));
        QCOMPARE(embedded.head.copies, 3U);
        QCOMPARE(embedded.rows[0].copies, 2U);
    }

    void tellsNamesakesApart() {
        const Folder folder;
        folder.write("a.hlsli", "#define RS \"CBV(b0)\"\n");
        folder.write("b.hlsli", "#define RS \"CBV(b1)\"\n");
        folder.write("c.hlsl", "[RootSignature(\"\")] void main() {}\n[numthreads(1, 1, 1)] void Clear() {}\n");
        QCOMPARE(listed(scanned(folder)),
                 "main in c.hlsl: c.hlsl\nRS in a.hlsli\nRS in b.hlsli\nNo signature: c.hlsl(Clear)");
    }

    void listsAPackAloneAndInAFolder() {
        const Folder folder;
        std::string pack(0xf0, '\0');
        std::string damaged = dxcBlob("pixel-1");
        damaged[5] ^= 1;
        for (const std::string& blob : {dxcBlob("scene"), dxcBlob("library"), damaged, dxcBlob("scene"),
                                        writeSignatureContainer(modelOf("UAV(u7)"))})
            pack += blob + "padding";
        const std::string path = folder.write("game.pak", pack);
        const ProjectPtr alone = scanProject(path).value();
        QVERIFY2(listed(alone).startsWith("No signature: wrong-digest, 0x"), qPrintable(listed(alone)));
        VERIFY_CONTAINS(listed(alone, "maps"), ": 0xf0, 0x");
        const std::string hash = toHex(partOf(dxcBlob("scene"), "HASH").substr(4, 6));
        QCOMPARE(listed(alone, hash), listed(alone, "maps embedded"));
        VERIFY_CONTAINS(listed(alone, "closesthit"), "HitArgs: 0x");
        QCOMPARE(searchProject(alone->rows, "u7").size(), 1U);
        QCOMPARE(alone->rows.shaders, 4U);
        QCOMPARE(qt(describe(searchProject(alone->rows, "library"))).right(9), " 1 shader");
        folder.write("other.txt", "");
        QCOMPARE(qt(describe(scanned(folder)->rows)), qt(describe(alone->rows)));
        VERIFY_CONTAINS(listed(scanned(folder), "maps"), "game.pak(0xf0)");
        QVERIFY(!scanProject(path, {}, {}, [](uint64_t, uint64_t) { return false; }));
    }

    void countsWhatCheckReports() {
        const Folder folder;
        folder.write("a.hlsl", "#ifdef XBOX\n#define RS \"CBV(b1), CBV(b1)\"\n#else\n#define RS \"CBV(b2)\"\n#endif\n");
        folder.write("b.hlsl", "#ifdef XBOX\n#define RS \"RootFlags(XBOX_ONLY)\"\n#endif\n");
        folder.write("piece.hlsli", "#define PIECE \"CBV(b0), \"\n");
        folder.write("whole.hlsl", "#include \"piece.hlsli\"\n#define WHOLE PIECE \"UAV(u0)\"\n");
        folder.write("plain.h", "#include <vector>\n#endif\n");
        folder.write("sub/rootsig-project.json", "{");
        folder.write("sub/plain.hlsl", "float a;\n");
        const QString report = runRootsig({"check", "."}, folder).out;
        const ProjectPtr project = scanned(folder);
        QCOMPARE(report.count(": error: "), 2);
        QCOMPARE(project->rows.errors, 2U);
        QCOMPARE(project->rows.warnings, static_cast<size_t>(report.count(": warning: ")));
        VERIFY_CONTAINS(listed(project), "Other problems: project-settings");
    }

    void reportsAnUnreadableSubfolderAndGoesOn() {
        namespace fs = std::filesystem;
        const Folder folder;
        folder.write("locked/a.rootsig", "CBV(b0)");
        folder.write("open/b.rootsig", "CBV(b0)");
        fs::permissions(folder.path(), fs::perms::all);
        fs::permissions(folder.path("locked"), fs::perms::none);
        // Root may read any folder.
        constexpr uid_t nobody = 65534;
        const uid_t usual = geteuid();
        const auto restore = qScopeGuard([&] {
            QVERIFY(seteuid(usual) == 0);
            fs::permissions(folder.path("locked"), fs::perms::owner_all);
        });
        QVERIFY(usual != 0 || seteuid(nobody) == 0);
        const ProjectPtr project = scanned(folder);
        QCOMPARE(listed(project), "Other problems: locked/ cannot be read: Permission denied\nb");
        VERIFY_CONTAINS(qt(describe(project->rows)), "1 unreadable");
    }

    void breakageIsWhatTheEditAdds() {
        const Folder folder;
        const std::string path = folder.write("rs.hlsli", headerWith(4));
        for (const size_t number : {0, 3, 9})
            folder.write(formatted("t{}.hlsl", number), shaderUsing(number));
        const ProjectPtr saved = scanned(folder);
        const auto breakageOf = [&](const std::string& text) {
            return scanned(folder, saved, {makeSource(path, text)})->breakage.value();
        };
        const Breakage shrunk = breakageOf(headerWith(2));
        QCOMPARE(qt(describe(shrunk)), "Unsaved edits break 1 shader.");
        QCOMPARE(qt(shrunk.shaders[0].shader.message), "pixel shader t3.hlsl(main)");
        QCOMPARE(qt(describe(breakageOf(headerWith(5)))), "Unsaved edits break no shader.");
        QVERIFY(breakageOf("#define RS \"DescriptorTable(\"").addsErrors);
        QVERIFY(!scanned(folder, saved, {makeSource(folder.path("t0.hlsl"), "")})->breakage);
    }

    void readsOnlyWhatHasChanged() {
        const Folder folder;
        writeMixture(folder);
        const ProjectPtr first = scanned(folder);
        QCOMPARE(scanned(folder, first), first);
        folder.write("rs.hlsli", headerWith(40));
        const ProjectPtr second = scanned(folder, first);
        QStringList read;
        for (size_t index = 0; index < first->saved.size(); ++index)
            if (first->saved[index] != second->saved[index])
                read << QFileInfo(qt(first->saved[index]->path)).fileName();
        QCOMPARE(read.join(' '), "10.hlsl 2.hlsl 3.hlsl rs.hlsli");
    }

    void followingChangesGivesWhatAFreshScanDoes() {
        forSeeds(4, [](Dice& dice) {
            const Folder folder;
            ProjectPtr project;
            std::vector<SourcePtr> unsaved;
            for (size_t step = 0; step < 25; ++step) {
                // Each text has a size of its own, since the clock may not tick between two writes.
                const std::string blanks(step * 8, ' ');
                const std::pair<std::string, std::string> files[]{
                    {"rs.hlsli", headerWith(1 + dice.below(4)) + blanks},
                    {formatted("{}.hlsl", dice.below(3)), shaderUsing(dice.below(4)) + blanks},
                    {"rootsig-project.json", (dice.oneIn(2) ? "{}" : "{") + blanks},
                    {"out/a.cso", FxcShader().texture(blanks + 't', 0).signature("DescriptorTable(SRV(t0))").blob()}};
                const auto& [name, content] = dice.pick(files);
                if (dice.oneIn(5))
                    QFile::remove(qt(folder.path(name)));
                else if (dice.oneIn(3) && name.find(".hlsl") != std::string::npos)
                    unsaved =
                        dice.oneIn(3) ? std::vector<SourcePtr>() : std::vector{makeSource(folder.path(name), content)};
                else
                    folder.write(name, content);
                project = scanned(folder, project, unsaved);
                QCOMPARE(everythingIn(project), everythingIn(scanned(folder, {}, unsaved)));
            }
        });
    }
};

QTEST_GUILESS_MAIN(ProjectTest)
#include "project_test.moc"
