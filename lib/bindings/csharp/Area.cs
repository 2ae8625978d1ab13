using Sward.Native;
using static Sward.Native.NativeMethods;

namespace Sward;

/// <summary>A region of the ground. The default is the whole world.</summary>
public readonly unsafe struct Area
{
    private readonly sward_area native;
    private readonly Vec2[]? points;

    internal Area(sward_area native) : this(native, Copies.Array(native.polygon, native.polygon_count)) { }

    private Area(sward_area native, Vec2[]? points) => (this.native, this.points) = (native, points);

    /// <summary>The land inside the outline of any forest.</summary>
    public static Area Forests => new(new sward_area { kind = AreaKind.Forests });

    /// <summary>Its shape.</summary>
    public AreaKind Kind => native.kind;

    /// <summary>An axis-aligned rectangle, by two opposite corners.</summary>
    public static Area Rect(Vec2 from, Vec2 to) =>
        new(new sward_area { kind = AreaKind.Rect, rect = new(from.X, from.Z, to.X, to.Z) });

    /// <summary>A disc.</summary>
    public static Area Circle(Vec2 centre, double radius) =>
        new(new sward_area { kind = AreaKind.Circle, circle = new(centre.X, centre.Z, radius) });

    /// <summary>The inside of a simple polygon.</summary>
    public static Area Polygon(params Vec2[] corners) => new(new sward_area { kind = AreaKind.Polygon }, corners);

    /// <summary>The dry land within <paramref name="width"/> metres of any water.</summary>
    public static Area Riverbanks(double width) => new(new sward_area { kind = AreaKind.Riverbanks, riverbanks = width });

    /// <summary>The ground within half of <paramref name="width"/> of a polyline, such as a road.</summary>
    public static Area Line(Vec2[] points, double width) => new(sward_line_area(null, 0, width), points);

    /// <summary>The ground that a mask covers.</summary>
    public static Area Mask(MaskId id) => new(sward_mask_area(id));

    internal sward_area Pack(Scratch scratch) =>
        points is null ? native : native with { polygon = scratch.Copy(points), polygon_count = (nuint)points.Length };
}
