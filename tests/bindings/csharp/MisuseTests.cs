using System;
using Sward;
using static Host.Check;

namespace Host
{
    // Mistakes that would crash a C host throw in C#.
    static class MisuseTests
    {
        public static void AFailureHasTheLibrarysMessageAndKey()
        {
            using World world = Field();
            var failure = Throws<SwardException>(() => world.SetWind(new WindDesc { Gust = -1 }), "wind.gust");
            Equal((Status.BadInput, "wind.gust"), (failure.Status, failure.Key));
            Throws<SwardException>(() => world.FindBody("größe"), "größe");
            Throws<SwardException>(() => world.Restore(ReadOnlySpan<byte>.Empty));
            Throws<SwardException>(() => world.Save(Span<byte>.Empty));
        }

        public static void WhatIsDisposedCanOnlyBeDisposedAgain()
        {
            World world = Field();
            var storage = new Storage(path => default);
            var scene = Scene.Load(new SceneDesc { Text = "{}" });
            foreach (Handle handle in new Handle[] { world, world, scene, scene, storage, storage })
                handle.Dispose();
            Throws<ObjectDisposedException>(world.Step, "World");
            Throws<ObjectDisposedException>(() => world.Column<float>("plants.x"), "World");
            Throws<ObjectDisposedException>(() => scene.CreateWorld(), "Scene");
            Throws<ObjectDisposedException>(() => WorldOf("{}", storage), "Storage");
        }

        public static void ACallbackMayReadItsWorldAndThrowButNotChangeIt()
        {
            using World world = Field();
            world.AddBender(new BenderDesc { Name = "a", Position = new(9, 0, 9), Repeat = { Count = new(3, 1, 1) } });
            int calls = 0;
            world.Outlines(outline => calls += world.GetBender(new(outline.Id)).Name == null ? 0 : 1);
            Equal(3, calls);
            Throws<FormatException>(() => world.Outlines(outline => throw new FormatException($"call {++calls}")), "call 4");
            Throws<InvalidOperationException>(() => world.Outlines(outline => world.Step()), "A callback cannot");
            Throws<InvalidOperationException>(() => world.Outlines(outline => world.Dispose()), "A callback cannot");
            world.Step();
        }

        public static void ArraysThatCWouldOverrunAreRefused()
        {
            using World world = Field();
            Throws<ArgumentException>(() => world.AddPlants(new PlantsDesc { Positions = { X = new float[3], Z = new float[2] } }),
                                      "PlantList.Z has 2 values, but must have 3");
            Throws<ArgumentException>(() => World.Create(new WorldDesc { Terrain = new() { Heights = new float[4], Columns = 3, Rows = 3 } }),
                                      "must have 9");
            Throws<ArgumentException>(() => world.AddGeometry(new GeometryDesc { Points = new float[13] }), "GeometryDesc.Points");
            Throws<ArgumentException>(() => world.Visibilities(new Segment[2], new double[1]), "shares");
            Throws<ArgumentException>(() => world.FillTexture<float>(new TextureDesc { Width = 4, Height = 4 }, new float[15]), "16");
            Throws<SwardException>(() => world.FillInstances<float>(new InstancesDesc { Position = 0 }, new float[9]), "stride");
            Throws<ArgumentException>(() => world.Column<double>("plants.x"), "holds Single");
        }

        public static void NullsAreRefused()
        {
            using World world = Field();
            Throws<ArgumentNullException>(() => world.AddBody(null), "desc");
            Throws<ArgumentNullException>(() => world.FindBody(null));
            Throws<ArgumentNullException>(() => world.Outlines(null));
            Throws<ArgumentNullException>(() => Scene.Load(new SceneDesc { Text = "{}", Overrides = new string[1] }));
            Throws<ArgumentException>(() => world.FindBody("a\0b"), "null character");
            Throws<SwardException>(() => Scene.Load(new SceneDesc()));
            Throws<SwardException>(() => world.AddCutter(new CutterDesc { Position = new(1, 0, 1), Species = new string[1] }));
            Throws<SwardException>(() => world.AddPlants(new PlantsDesc { Count = 1, Mix = new SpeciesWeight[1] }));
            Throws<SwardException>(() => world.WriteSnapshot(new SnapshotDesc()));
            Throws<SwardException>(() => world.WriteExport(new ExportDesc()));
        }
    }
}
