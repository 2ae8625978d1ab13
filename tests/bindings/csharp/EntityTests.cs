using System;
using System.Collections.Generic;
using System.Linq;
using Sward;
using static Host.Check;

namespace Host
{
    static class EntityTests
    {
        static readonly Vec3 Here = new(20, Constants.OnGround, 20);
        static readonly float[] Tetrahedron = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1 };

        // For each type of entity, a description, and a member that an update may change.
        static readonly (object Desc, string Member)[] Samples =
        {
            (new BenderDesc { Position = Here }, "Radius"),
            (new BodyDesc { Position = Here, Shape = BodyShape.Sphere, Radius = 1 }, "Radius"),
            (new CrossingDesc { Position = Here }, "Width"),
            (new CutterDesc { Position = Here, Species = new[] { "tree" } }, "Radius"),
            (new ExplosionDesc { Position = Here, Time = 5 }, "Size"),
            (new FireDesc { Position = Here }, "Radius"),
            (new ForestDesc { Polygon = { Corners = new Vec2[] { new(1, 1), new(9, 1), new(9, 9) } } }, "Spacing"),
            (new MaskDesc { Bytes = new byte[] { 0, 255, 255, 0 }, Columns = 2 }, null),
            (new ProbeDesc { Position = Here }, "Above"),
            (new ProjectileDesc { Position = Here, Time = 5, Velocity = new(0, 9, 0) }, "Lifetime"),
            (new RainDesc { Position = Here, Radius = 5 }, "Radius"),
            (new ShelterDesc { Position = Here, Shape = ShelterShape.Sphere, Radius = 1 }, "Radius"),
            (new ViewDesc { Position = Here, Radius = 5 }, "Radius"),
            (new WalkerDesc { Position = Here }, "Speed"),
            (new ZoneDesc { Position = Here, Type = ZoneType.Vortex, Radius = 9, Speed = new(3, 3) }, "Radius"),
        };

        public static void EveryTypeOfEntityIsAddedFoundUpdatedAndRemoved()
        {
            using World world = WorldOf("{'version': 2, 'rivers': [{'from': [20, 0], 'to': [20, 100]}]}");
            var untested = new HashSet<string>(typeof(World).GetMethods().Select(method => method.Name)
                .Where(name => name.StartsWith("Update", StringComparison.Ordinal)).Select(name => name[6..]));
            foreach ((object desc, string member) in Samples)
            {
                Type type = desc.GetType();
                string entity = type.Name[..^4];
                object Call(string verb, params object[] arguments) =>
                    typeof(World).GetMethod(verb + entity).Invoke(world, arguments);

                type.GetField("Name").SetValue(desc, "größe-草");
                object id = Call("Add", desc), copy = Call("Get", id);
                Equal(id, Call("Find", "größe-草"));
                Equal(desc is ForestDesc ? null : "größe-草", type.GetField("Name").GetValue(copy));
                if (member != null)
                    type.GetField(member).SetValue(copy, 2.5);
                Call("Update", id, copy);
                world.Step();
                if (member != null)
                    Equal(2.5, type.GetField(member).GetValue(Call("Get", id)));
                Call("Remove", id);
                That(Throws<Exception>(() => Call("Get", id)).InnerException is SwardException);
                untested.Remove(entity);
            }
            Equal("Plants Settings Species", string.Join(" ", untested.OrderBy(name => name, StringComparer.Ordinal)));
        }

        public static void NestedDescriptionsBuildTheWorldThatTheirSceneDoes()
        {
            using World expected = WorldOf(@"{'version': 2, 'seed': 7, 'world': {'max': [40, 40]},
                'terrain': {'heights': [[0, 1, 2], [1, 2, 4]]},
                'species': {'reed': {'base': 'grass_large', 'damping': 0.1}},
                'wind': {'speed': [3, 8], 'gust': 0.2},
                'plants': [{'species': 'reed', 'density': 2, 'area': {'polygon': [[0, 0], [30, 0], [30, 30]]},
                            'exclude': [{'circle': [20, 9, 3]}, {'line': [[0, 4], [40, 4]], 'width': 2}, {'rect': [25, 9, 28, 20]}]},
                           {'species': 'tree', 'positions': [[5, 30], [9, 33]]}],
                'benders': [{'path': [[0, 5, 2], [1, 25, 15]], 'repeat': {'count': [2, 1, 1], 'step': [3, 0, 0]}}],
                'walkers': [{'position': [12, 8], 'route': [[20, 14]], 'bend': {'radius': 2}}]}");

            SpeciesDesc reed = SpeciesDesc.Base("grass_large");
            (reed.Name, reed.Damping) = ("reed", 0.1);
            using var world = World.Create(new WorldDesc
            {
                Version = 2, Seed = 7, Max = new(40, 40), Species = new[] { reed },
                Terrain = new() { Heights = new float[] { 0, 1, 2, 1, 2, 4 }, Columns = 3, Rows = 2 },
            });
            world.SetWind(new WindDesc { Speed = new(3, 8), Gust = 0.2 });
            world.AddPlants(new PlantsDesc
            {
                Species = "reed", Density = 2, Area = Area.Polygon(new(0, 0), new(30, 0), new(30, 30)),
                Exclude = new[]
                {
                    Area.Circle(new(20, 9), 3), Area.Line(new Vec2[] { new(0, 4), new(40, 4) }, 2), Area.Rect(new(25, 9), new(28, 20)),
                },
            });
            world.AddPlants(new PlantsDesc { Species = "tree", Positions = { X = new float[] { 5, 9 }, Z = new float[] { 30, 33 } } });
            world.AddBender(new BenderDesc
            {
                Path = { Points = new Waypoint[] { new(0, new(5, Constants.OnGround, 2)), new(1, new(25, Constants.OnGround, 15)) } },
                Repeat = { Count = new(2, 1, 1), Step = new(3, 0, 0) },
            });
            world.AddWalker(new WalkerDesc
            {
                Position = new(12, Constants.OnGround, 8), Route = { Corners = new Vec2[] { new(20, 14) } },
                Bend = { Given = true, Radius = 2 },
            });
            Equal(HashAfter(expected, 60), HashAfter(world, 60));
        }

        public static void AHullCollidesAndGivesItsPointsAndTrianglesBack()
        {
            using World world = Field();
            GeometryId hull = world.AddGeometry(new GeometryDesc { Shape = BodyShape.Hull, Points = Tetrahedron });
            BodyId body = world.AddBody(new BodyDesc { Shape = BodyShape.Hull, Geometry = hull, Position = Here, User = 42 });
            That(world.GetGeometry(hull).Points.SequenceEqual(Tetrahedron));

            int corners = 0;
            world.BodyTriangles(body, triangle => corners += triangle.Length);
            Equal(12, corners);
            CastHit hit = world.CastRay(new(new(20.1, 9, 20.1), new(20.1, -1, 20.1)));
            Equal((SwardList.Bodies, 42ul), (hit.Table, hit.User));
        }

        public static void AMaskChoosesPlantsToActOn()
        {
            using World world = Field();
            world.AddMask(new MaskDesc { Floats = new float[4], Columns = 2 });
            MaskId west = world.AddMask(new MaskDesc { Floats = new float[] { 7, 0, 7, 0 }, Columns = 2, Values = new float[] { 7 } });
            int cut = world.PlantsActInArea(new ActDesc { Act = Act.Cut }, Area.Mask(west)), visited = 0;
            world.VisitPlants(new VisitDesc(), batch =>
            {
                visited += batch.X.Count(x => x <= 20);
                return true;
            }, new PlantFilter { Only = Constants.OnlyCut });
            That(cut > 2000);
            Equal(cut, visited);
        }

        public static void APlantsMeshComesAsArrays()
        {
            SwardMesh mesh = SwardMesh.Create(MeshDesc.Preset("flower"), new DetailDesc { Height = 2 });
            Equal(mesh.Vertices.Length - 1, (int)mesh.Indices.Max());
            Equal(mesh.Indices.Length, (int)mesh.Sections.Sum(section => section.IndexCount));
            That(Math.Abs(mesh.Vertices.Max(vertex => vertex.Position[1]) - 2) < 1e-3);
            That(mesh.Textures.All(texture => texture is null));
            mesh = SwardMesh.Create(MeshDesc.Preset("vine"), new DetailDesc { Textures = true, TextureSize = 32 });
            Equal(4 * 32 * 32, mesh.Textures[0].Pixels.Length);
            That(mesh.Textures[0].Repeats && mesh.Textures[1].IsAlphaTested);
        }
    }
}
