#include "core/picture/scene.h"

#include <algorithm>
#include <cmath>

namespace rootsig::picture {

double Rect::distanceTo(Point point) const {
    return std::hypot(std::max({x - point.x, point.x - right(), 0.0}),
                      std::max({y - point.y, point.y - bottom(), 0.0}));
}

const Region* Scene::regionAt(Point point) const {
    const auto area = [](const Region& region) { return region.rect.width * region.rect.height; };
    const Region* smallest = nullptr;
    for (const Region& region : regions)
        if (region.rect.distanceTo(point) == 0 && (!smallest || area(region) <= area(*smallest)))
            smallest = &region;
    return smallest;
}

const Drop* Scene::dropNearest(Point point) const {
    const auto nearest =
        std::ranges::min_element(drops, {}, [&](const Drop& drop) { return drop.marker.distanceTo(point); });
    return nearest == drops.end() ? nullptr : &*nearest;
}

std::vector<Rect> Scene::areasOf(const ElementPath& path) const {
    std::vector<Rect> areas;
    for (const Region& region : regions)
        if (region.element == path)
            areas.push_back(region.rect);
    return areas;
}

} // namespace rootsig::picture
